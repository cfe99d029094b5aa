/* Reads a table through a list of places. */
void gather(int n, const int *__restrict__ place, const float *__restrict__ table,
            float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        out[i] = table[place[i]];
    }
}
