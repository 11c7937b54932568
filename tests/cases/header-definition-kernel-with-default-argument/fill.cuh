#pragma once
namespace util {
__global__ void fill(int *out, int value = 1) // expect: header-definition
{
    *out = value;
}
}
void other(int *out);
