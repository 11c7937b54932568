struct Shape {
  float r;
  __device__ float area() const; // expect: undefined-symbol
};
