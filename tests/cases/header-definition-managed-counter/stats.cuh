#pragma once

namespace stats::detail {
__device__ __managed__ unsigned long long hits = 0; // expect: header-definition
}

void count();
