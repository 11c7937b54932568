#pragma once
#define __intptr_t_defined
#define uintptr_t __cudalens_narrow_uintptr_t
#include_next <stdint.h>
#undef uintptr_t
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#undef SIZE_MAX
#define SIZE_MAX __SIZE_MAX__
#undef UINTPTR_MAX
#define UINTPTR_MAX __UINTPTR_MAX__
#undef PTRDIFF_MAX
#define PTRDIFF_MAX __PTRDIFF_MAX__
