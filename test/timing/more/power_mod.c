/* Repeated squaring modulo a run-time number. */
void power_mod(int n, int rounds, int modulus, const unsigned *__restrict__ base,
               unsigned *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        unsigned long x = base[i];
        for (int r = 0; r < rounds; r++)
            x = (x * x + 1) % (unsigned long)modulus;
        out[i] = (unsigned)x;
    }
}
