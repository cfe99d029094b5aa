offload_script_test(property check_nests.py)
offload_script_test(property-rare check_nests.py --no-wrap --seed 5229 --seed 6935 --seed 7482
                    --seed 20166)
offload_script_test(property-races races_test.py)
