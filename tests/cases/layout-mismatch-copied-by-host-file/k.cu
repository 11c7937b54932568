#define TRACE
#include "p.h"

__global__ void g(P *p) { p->v = 1; }

void run(P *p) { g<<<1, 1>>>(p); }
