#include "vec.cuh"

int main() { return other() != 4; }
