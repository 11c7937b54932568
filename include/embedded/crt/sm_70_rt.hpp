// clang includes this header; cudalens_device.h declares what it would.
