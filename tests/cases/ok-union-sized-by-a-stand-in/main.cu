#include "match.h"

__global__ void read(Match match, int *out) { *out = match.length; }

int main() { return length_of(Match{{{1, 2}}}) != 2; }
