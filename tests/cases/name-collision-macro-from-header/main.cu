#include "sizes.h"
__constant__ int N; // expect: name-collision

int main() { return 0; }
