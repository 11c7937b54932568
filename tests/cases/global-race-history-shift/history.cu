#include "history.h"

namespace {
__global__ void shiftLeft(History h)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 < h.length) h.slots[i] = h.slots[i + 1]; // expect: global-race
}
}

void dropOldest(History &h)
{
    shiftLeft<<<(h.length + 255) / 256, 256>>>(h);
    --h.length;
}
