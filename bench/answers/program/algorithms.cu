#include "grid.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <vector>

/// Multiplies by a constant.
struct Scale {
  float factor;
  __host__ __device__ float operator()(float sample) const { return factor * sample; }
};

template <int Threads> __global__ void block_sum(const float *samples, float *sums) {
  using Reducer = cub::BlockReduce<float, Threads>;
  __shared__ typename Reducer::TempStorage scratch;
  float partial = Reducer(scratch).Sum(samples[threadIdx.x]);
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial;
}

__global__ void warp_peak(const int *heights, int *peak) {
  typedef cub::WarpReduce<int> Warp;
  __shared__ Warp::TempStorage space;
  Warp reducer(space);
  // <device>
  *peak = reducer.Sum(heights[threadIdx.x]);
}

template <typename Action> __global__ void for_all(int size, Action action) {
  if (threadIdx.x < size)
    action(threadIdx.x);
}

float analyse(const std::vector<float> &measured, float gain) {
  thrust::host_vector<float> staged(measured.begin(), measured.end());
  thrust::device_vector<float> values = staged;
  thrust::sort(values.begin(), values.end());
  thrust::transform(values.begin(), values.end(), values.begin(), Scale{gain});
  auto length = values.size();
  auto raw = thrust::raw_pointer_cast(values.data());
  auto total = thrust::reduce(values.begin(), values.end(), 0.0f, thrust::plus<float>());

  const float bias = gain / 2;
  auto shift = [=] __device__(int slot) {
    float before = raw[slot];
    // <lambda>
    raw[slot] = before + bias;
  };
  for_all<<<1, 64>>>(int(length), shift);
  auto halve = [](double amount, int times) { return amount / (2 * times); };
  auto halved = halve(total, 3);

  size_t workspace = 0;
  cub::DeviceReduce::Sum(nullptr, workspace, raw, raw, int(length));
  block_sum<128><<<1, 128>>>(raw, raw);
  // <host>
  return float(halved);
}
