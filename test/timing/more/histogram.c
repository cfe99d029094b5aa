/* Counts the bytes of each value. */
void histogram(int n, const unsigned char *__restrict__ data, int *__restrict__ count)
{
    for (int i = 0; i < n; i++) {
        count[data[i]] += 1;
    }
}
