/* Interleaved 8-bit colour to grey. */
void grey(int n, const unsigned char *__restrict__ rgb, unsigned char *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        out[i] = (unsigned char)(0.299f * rgb[3 * i] + 0.587f * rgb[3 * i + 1] +
                                 0.114f * rgb[3 * i + 2]);
    }
}
