/* The sum of the squares. */
float sum_squares(int n, const float *__restrict__ x)
{
    float sum = 0.0f;
    for (int i = 0; i < n; i++) {
        sum += x[i] * x[i];
    }
    return sum;
}
