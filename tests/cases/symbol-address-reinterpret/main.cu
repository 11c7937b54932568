namespace sim {
__constant__ double dt;
}

int main() {
  double h = 2, b = 0;
  cudaMemcpyToSymbol(reinterpret_cast<char *>(&sim::dt), &h, sizeof h); // expect: symbol-address
  cudaMemcpyFromSymbol(&b, sim::dt, sizeof b);
  return b != 2;
}
