#include "trainer.h"

int main()
{
    Trainer t;
    t.setup(784);
    for (int sample = 0; sample < 4; ++sample) t.backward(0.5f);
    return t.gradient(100) != 200.0f;
}
