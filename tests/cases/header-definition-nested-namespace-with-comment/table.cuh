#pragma once
namespace sim {
namespace detail {
// Three steps.
__device__ __align__(16) int table[] = {1, 2, 3}; // expect: header-definition
}
}
void touch();
