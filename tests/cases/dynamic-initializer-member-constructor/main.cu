struct V {
  float x;

  __host__ __device__ V() { x = 0; }
};

struct Camera {
  V eye;
  float fov;
};

__constant__ Camera camera; // expect: dynamic-initializer

int main() {}
