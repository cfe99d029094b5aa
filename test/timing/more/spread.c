/* Writes every fourth element. */
void spread(int n, const float *__restrict__ in, float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        out[4 * i] = in[i];
    }
}
