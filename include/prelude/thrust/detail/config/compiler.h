// The library must see the compiler that really reads it.
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <thrust/detail/config/compiler.h>
#pragma pop_macro("__NVCC__")
