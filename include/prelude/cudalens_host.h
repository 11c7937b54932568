// Read before every host unit.
#pragma clang system_header
