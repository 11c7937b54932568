#pragma once
#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif
struct Body { real mass; int id; }; // expect: layout-mismatch
int launch(const Body *b);
