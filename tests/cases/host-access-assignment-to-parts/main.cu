struct P {
  int a;
  float b[2];
};

__constant__ P p;
__constant__ float table[4];

__global__ void g(int *o) { *o = p.a + table[1]; }

int main() {
  p = P{1, {2, 3}}; // expect: host-access
  p.a = 2;          // expect: host-access
  for (int i = 0; i < 4; i++)
    table[i] = i; // expect: host-access
  g<<<1, 1>>>(0);
}
