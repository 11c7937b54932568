#include "ray.cuh"

int main() { return trace() != 7; }
