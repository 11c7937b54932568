__device__ int warpSize; // expect: name-collision

int main() {}
