/* For each point in the plane, the nearest of k centres. */
void nearest_centre(int n, int k, const float *__restrict__ x, const float *__restrict__ y,
                    const float *__restrict__ cx, const float *__restrict__ cy,
                    int *__restrict__ label)
{
    for (int i = 0; i < n; i++) {
        float best = 1e30f;
        int at = 0;
        for (int c = 0; c < k; c++) {
            float dx = x[i] - cx[c];
            float dy = y[i] - cy[c];
            float d = dx * dx + dy * dy;
            at = d < best ? c : at;
            best = d < best ? d : best;
        }
        label[i] = at;
    }
}
