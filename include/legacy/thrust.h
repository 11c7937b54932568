// What Thrust and CUB dropped with CUDA 13.
#pragma clang system_header

#if __CUDALENS_MAJOR__ >= 13 && defined(__CUDACC__)
namespace thrust {
template <class Argument, class Result> struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};
template <class T = void> struct identity {
  template <class Value> __host__ __device__ Value operator()(Value value) const { return value; }
};
} // namespace thrust

namespace cub {
#define __CUDALENS_OPERATOR(name, value)                                                                     \
  struct name {                                                                                              \
    template <class A, class B> __host__ __device__ auto operator()(A a, B b) const -> decltype(+(value)) { return value; } \
  };
__CUDALENS_OPERATOR(Sum, a + b) __CUDALENS_OPERATOR(Difference, a - b) __CUDALENS_OPERATOR(Max, a < b ? b : a)
__CUDALENS_OPERATOR(Min, b < a ? b : a) __CUDALENS_OPERATOR(Equality, a == b)
__device__ unsigned LaneId();
__device__ void CTA_SYNC();
} // namespace cub
#endif
