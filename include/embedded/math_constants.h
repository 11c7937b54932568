/* With no toolkit, this stands in for the commonest of CUDA's math constants. */
#pragma once

#define CUDART_PI 3.14159265358979323846
#define CUDART_PI_F 3.14159265f
#define CUDART_INF __builtin_inf()
#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN __builtin_nan("")
#define CUDART_NAN_F __builtin_nanf("")
