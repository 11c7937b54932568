#pragma once

struct Params {
  float g;
};

static __constant__ Params P;

class Sim {
  Params p = {2};

public:
  void sync() { cudaMemcpyToSymbol(P, &p, sizeof p); }

  float step();
};
