#include "lut.h"

int main() { return pick(2) != 3; }
