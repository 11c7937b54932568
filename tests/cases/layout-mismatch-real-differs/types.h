#pragma once
#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif
struct Body { // expect: layout-mismatch
  real mass;
  int id;
};

int launch(const Body *b);
