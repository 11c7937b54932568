#include "physics.h"

struct Settings {
    bool applied;
    explicit Settings(float g) : applied(setGravity(g)) {}
};
Settings moon(1.5f);

int main() { return !moon.applied || speedAfter(4.0f) != 6.0f; }
