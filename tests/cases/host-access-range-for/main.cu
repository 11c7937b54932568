__constant__ int primes[3] = {2, 3, 5};
int main() { int s = 0; for (int p : primes) s += p; return s != 10; } // expect: host-access
