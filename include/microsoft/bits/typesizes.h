#include_next <bits/typesizes.h>
#undef __TIME_T_TYPE
#define __TIME_T_TYPE long long
#undef __SSIZE_T_TYPE
#define __SSIZE_T_TYPE long long
