__constant__ int primes[3] = {2, 3, 5};

int main() {
  int s = 0;
  for (int p : primes) // expect: host-access
    s += p;
  return s != 10;
}
