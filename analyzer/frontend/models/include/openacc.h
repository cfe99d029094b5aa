// Stand-in for OpenACC. The common runtime routines, declared from the 3.3 specification.

#ifndef OFFLOAD_STAND_IN_OPENACC_H
#define OFFLOAD_STAND_IN_OPENACC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum acc_device_t {
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host,
  acc_device_nvidia,
  acc_device_radeon,
  acc_device_current
} acc_device_t;
enum { acc_async_noval = -1, acc_async_sync = -2, acc_async_default = -3 };

void acc_init(acc_device_t);
void acc_shutdown(acc_device_t);
int acc_get_num_devices(acc_device_t);
void acc_set_device_type(acc_device_t);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int, acc_device_t);
int acc_get_device_num(acc_device_t);
int acc_on_device(acc_device_t);

void acc_wait(int);
void acc_wait_async(int, int);
void acc_wait_all(void);
void acc_wait_all_async(int);
int acc_async_test(int);
int acc_async_test_all(void);

void *acc_malloc(size_t);
void acc_free(void *);
void *acc_deviceptr(void *);
void *acc_hostptr(void *);
int acc_is_present(void *, size_t);
void acc_attach(void **);
void acc_detach(void **);

void *acc_copyin(void *, size_t);
void *acc_pcopyin(void *, size_t);
void *acc_present_or_copyin(void *, size_t);
void *acc_create(void *, size_t);
void *acc_pcreate(void *, size_t);
void *acc_present_or_create(void *, size_t);
void acc_copyout(void *, size_t);
void acc_copyout_finalize(void *, size_t);
void acc_delete(void *, size_t);
void acc_delete_finalize(void *, size_t);
void acc_update_device(void *, size_t);
void acc_update_self(void *, size_t);
void acc_memcpy_to_device(void *, void *, size_t);
void acc_memcpy_from_device(void *, void *, size_t);
void acc_memcpy_device(void *, void *, size_t);

void acc_copyin_async(void *, size_t, int);
void acc_create_async(void *, size_t, int);
void acc_copyout_async(void *, size_t, int);
void acc_copyout_finalize_async(void *, size_t, int);
void acc_delete_async(void *, size_t, int);
void acc_delete_finalize_async(void *, size_t, int);
void acc_update_device_async(void *, size_t, int);
void acc_update_self_async(void *, size_t, int);
void acc_memcpy_to_device_async(void *, void *, size_t, int);
void acc_memcpy_from_device_async(void *, void *, size_t, int);

#ifdef __cplusplus
}
#endif

#endif
