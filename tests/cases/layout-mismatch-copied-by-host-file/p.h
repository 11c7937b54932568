#pragma once

struct P { // expect: layout-mismatch
#ifdef TRACE
  int id;
#endif
  float v;
};

void run(P *);
