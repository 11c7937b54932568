#include "p.h"

int main() { up(P{}); }
