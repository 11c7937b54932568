struct Light {
  int kind;

  struct {
    float r, g;
  } colour;
};

__constant__ Light lights[2];

int main() {
  float g = 3;
  cudaMemcpyToSymbol(lights[1].colour.g, &g, sizeof g); // expect: symbol-address
  Light h[2];
  cudaMemcpyFromSymbol(h, lights, sizeof h);
  return h[1].colour.g != 3;
}
