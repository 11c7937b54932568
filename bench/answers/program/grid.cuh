#pragma once
#include <cuda_runtime.h>

#include <cstdio>

#define TILE 16
#define TILE_AREA (TILE * TILE)
#define CEIL_DIV(total, step) (((total) + (step) - 1) / (step))
#define FIELD_NAME(stem) stem##_field
#define CHECK(call)                                                 \
  do {                                                              \
    cudaError_t status = (call);                                    \
    if (status != cudaSuccess) report_failure(#call, status);       \
  } while (0)
#define LOG(format, ...) std::printf(format, __VA_ARGS__)

/// Prints why a runtime call failed.
void report_failure(const char *text, cudaError_t code);

namespace sim {

constexpr int kWarp = 32;
constexpr int kWarpsPerBlock = 8;
constexpr int kBlock = kWarp * kWarpsPerBlock;
constexpr float kGravity = 9.81f;

enum class Boundary { Periodic, Mirror, Open = 7 };
enum Stage { kLoad, kCompute, kStore };

/// One cell of the mesh.
struct Cell {
  float density; ///< Kilograms per cubic metre.
  float3 velocity;
  int neighbours;
  __host__ __device__ float momentum() const { return density * velocity.x; }
};

struct Extent {
  int width, height, depth;
};

template <typename T> struct Traits {
  static constexpr int lanes = 16 / sizeof(T);
  using Wide = double;
  __host__ __device__ static T zero() { return T(0); }
};

template <typename T, int Rank = 2> class View {
public:
  __host__ __device__ View(T *first, int pitch) : first_(first), pitch_(pitch) {}
  /// The element in that row and column.
  __host__ __device__ T &at(int row, int column) const { return first_[row * pitch_ + column]; }
  __host__ __device__ T &operator[](int flat) const { return first_[flat]; }
  __host__ __device__ int pitch() const { return pitch_; }

private:
  T *first_;
  int pitch_;
};

template <typename T> using Plane = View<T, 2>;
template <typename T> constexpr T kEpsilon = T(1) / 1024;

/**
 * Keeps a value within bounds.
 * @param value what is limited
 * @param ceiling the largest result
 * @return the nearest value that is allowed
 */
template <typename T> __host__ __device__ T limit(T value, T floor, T ceiling) {
  return value < floor ? floor : value > ceiling ? ceiling : value;
}

/// Weighs two samples.
__host__ __device__ inline float blend(float left, float right, float weight = 0.5f) {
  return left + weight * (right - left);
}

struct Solver {
  virtual ~Solver() {}
  virtual void advance(float seconds) = 0;
  int steps_taken = 0;
};

void resize(int cells);
void resize(const Extent &extent, bool keep);
void resize(const char *preset, double zoom);
void set_boundary(int face, Boundary boundary);

} // namespace sim
