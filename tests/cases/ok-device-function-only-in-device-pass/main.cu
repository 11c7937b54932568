#ifdef __CUDA_ARCH__
#define SHARED __device__
#else
#define SHARED
#endif

template <class T> struct Pair {
  T x, y;

  SHARED Pair(T a, T b) : x(a), y(b) {}
};

SHARED inline int sum(Pair<int> pair) { return pair.x + pair.y; }

__constant__ int bias;
__device__ int result;

__device__ int biased(int x) { return sum(Pair<int>(x, bias)); }

__global__ void add() { result = biased(sum(Pair<int>(1, 2))); }

int main() {
  int value = sum(Pair<int>(2, 2));
  cudaMemcpyToSymbol(bias, &value, sizeof value);
  add<<<1, 1>>>();
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value != 7;
}
