offload_script_test(start-up start_up_test.py)
offload_script_test(effects effects_test.py)
offload_script_test(forecasts forecast_test.py)
