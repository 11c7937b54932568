#pragma once
namespace audio {
extern __device__ int ceiling;
int limit(int sample);
}
