#include <limits>
#include <type_traits>
struct Tag {};
struct Size { int x, y; };
struct Empty { __host__ __device__ Empty() {} int value; };
constexpr Tag tag{};
constexpr Size size{2, 3};
const double half = 0.5;
static int host_table[3];
constexpr int twice(int x) { return 2 * x; }
template <class T> struct Traits { static constexpr int width = sizeof(T); static const int lanes = 2; };
__constant__ Empty empty;
__constant__ const int folded = 4;
__device__ int cell = twice(2), *to_cell = &cell;
namespace bessel { __constant__ int y1 = 1; }
__host__ __device__ inline int most() { constexpr int value = std::numeric_limits<short>::max(); return value; }
__device__ int tagged(Tag) { return 1; }
__device__ int next_id() { static int last = 0; return ++last; }
__host__ __device__ inline int only_host_calls() { return host_table[0]; }
__host__ __device__ inline int lane()
{
#ifdef __CUDA_ARCH__
    return threadIdx.x + cell;
#else
    return only_host_calls();
#endif
}
template <int I> __device__ int at(const int (&values)[2]) { return I < 2 ? values[I < 2 ? I : 0] : 0; }
__constant__ int two[2] = {1, 1};
__global__ void __launch_bounds__(64) probe(int *out)
{
    int local[2] = {std::integral_constant<int, 2>::value};
    const int *end = &two[2];
    *out = tagged(tag) + size.y + int(half * 2) + Traits<int>::width + Traits<int>::lanes + next_id() + lane() + *to_cell +
           bessel::y1 + empty.value + at<5>(two) + int(sizeof host_table) + local[0] + (most() > 0) + end[-1];
}

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Empty value;
    value.value = folded + lane() + int(sizeof(cell));
    cudaMemcpyToSymbol(empty, &value, sizeof value);
    dim3 block(2048);
    block.x = 1;
    probe<<<1, block>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 45;
}
