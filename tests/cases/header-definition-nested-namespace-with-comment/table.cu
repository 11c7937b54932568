#include "table.cuh"
void touch() {}
