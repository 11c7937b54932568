#include "grid.cuh"

#include <cstdlib>

using namespace sim;

__constant__ float coefficients[TILE];
static int FIELD_NAME(pressure) = 0;

void report_failure(const char *text, cudaError_t code) { LOG("%s: %d\n", text, int(code)); }

template <typename T, int Unroll> __global__ void smooth(View<T> input, T *output, int count) {
  __shared__ T staging[TILE_AREA];
  const int global = blockIdx.x * blockDim.x + threadIdx.x;
  T total = Traits<T>::zero();
#pragma unroll Unroll
  for (int offset = 0; offset < Unroll; offset++)
    total += input.at(0, global + offset);
  staging[threadIdx.x] = total;
  __syncthreads();
  if (global < count)
    output[global] = limit(staging[threadIdx.x], T(0), T(1));
}

/// Adds up the cells' densities.
__global__ void weigh(const Cell *cells, float *mass) {
  Cell mine = cells[threadIdx.x];
  float sum = mine.density * coefficients[0];
  for (int shift = kWarp / 2; shift; shift /= 2) {
    float other = __shfl_down_sync(0xffffffff, sum, shift);
    sum += other;
  }
  auto root = sqrtf(sum);
  // <device>
  atomicAdd(mass, blend(root, mine.momentum()) + Traits<float>::lanes);
}

__host__ __device__ float fast_inverse(float divisor) {
#ifdef __CUDA_ARCH__
  float inverse = __frcp_rn(divisor);
#else
  float inverse = 1 / divisor;
#endif
  return inverse;
}

struct Euler : Solver {
  void advance(float seconds) override {
    elapsed += seconds;
    // <method>
  }
  float elapsed = 0;
};

void sim::resize(int cells) { pressure_field = cells; }
void sim::resize(const Extent &extent, bool keep) { resize(keep ? extent.width : 0); }
void sim::resize(const char *preset, double zoom) { resize(int(zoom) + *preset); }
void sim::set_boundary(int face, Boundary boundary) { pressure_field = face + int(boundary); }

void run(Solver &solver, Cell *cells, int count) {
  const size_t bytes = sizeof(Cell) * TILE;
  float *host = static_cast<float *>(malloc(bytes));
  float *device = nullptr;
  CHECK(cudaMalloc(&device, bytes));
  Plane<float> plane(device, TILE);
  auto copy = plane;
  auto &corner = copy.at(0, 0);
  const int blocks = CEIL_DIV(count, kBlock);
  {
    int hidden_inner = blocks;
    resize(hidden_inner);
  }
  smooth<float, 4><<<blocks, kBlock>>>(copy, &plane[1], count);
  weigh<<<1, kWarp>>>(cells, &corner);
  Extent extent = {4, 5, 6};
  auto [columns, rows, layers] = extent;
  resize(extent, columns + rows > layers);
  set_boundary(kStore, Boundary::Open);
  solver.advance(kGravity * kEpsilon<float>);
  // <host>
  free(host);
}

int hidden_later = 0;
