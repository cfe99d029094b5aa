/* The log-likelihood of a logistic model. */
#include <math.h>

double log_likelihood(int n, const double *__restrict__ score, const double *__restrict__ label)
{
    double sum = 0.0;
    for (int i = 0; i < n; i++) {
        sum += label[i] * score[i] - log(1.0 + exp(score[i]));
    }
    return sum;
}
