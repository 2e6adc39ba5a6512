"""spark-submit spark_job.py LIST OUTPUT: summarises the replays named in LIST, one path on each line, into Parquet.

Every worker needs replaytool where the driver's PATH finds it, and the replays at those paths.
"""
import os
import sys

from pyspark.sql import SparkSession

paths_file, output = sys.argv[1:]
spark = SparkSession.builder.appName("replaytool").getOrCreate()
paths = spark.sparkContext.textFile(paths_file, minPartitions=8)
# A replay that cannot be read still gets its line, with `error`, so statuses 1 and 3 are no reason to fail the task.
command = "replaytool info --json -j1 -q --files-from -; case $? in 0|1|3) ;; *) exit 1 ;; esac"
lines = paths.pipe(f"sh -c '{command}'", env={"PATH": os.environ["PATH"]}, checkCode=True)
spark.read.json(lines).drop("extra").write.mode("overwrite").parquet(output)
print(spark.read.parquet(output).where("status = 'ok'").count(), "replays were read whole")
