#include "p.h"

int main() { return up(P{0, {1, 2, 3, 4}}) != 1; }
