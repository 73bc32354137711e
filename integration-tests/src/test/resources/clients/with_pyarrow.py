"""Calls the function that the first argument names, and prints its result as JSON."""

import json
import os
import random
import sys
from pathlib import Path

import pyarrow
from pyarrow import fs, parquet

ROW_GROUPS = 24
ROWS_PER_GROUP = 1000

s3 = fs.S3FileSystem(
    endpoint_override=os.environ["AWS_ENDPOINT_URL"],
    region=os.environ["AWS_REGION"],
    access_key=os.environ["AWS_ACCESS_KEY_ID"],
    secret_key=os.environ["AWS_SECRET_ACCESS_KEY"],
    tls_ca_file_path=os.environ.get("AWS_CA_BUNDLE"),
    allow_bucket_creation=True,
    allow_bucket_deletion=True,
)


class CountedFile:
    """A remote file that counts the bytes fetched from it."""

    def __init__(self, file):
        self.file = file
        self.fetched_bytes = 0

    def read_buffer(self, size=None):
        content = self.file.read_buffer(size)
        self.fetched_bytes += len(content)
        return content

    def __getattr__(self, name):
        return getattr(self.file, name)


def create_bucket(bucket):
    s3.create_dir(bucket)


def upload(folder, bucket, prefix):
    for file in Path(folder).rglob("*"):
        if file.is_file():
            with s3.open_output_stream(f"{bucket}/{prefix}/{file.relative_to(folder)}") as stream:
                stream.write(file.read_bytes())


def keys(folder):
    found = s3.get_file_info(fs.FileSelector(folder, recursive=True))
    return [entry.path.removeprefix(folder + "/") for entry in found if entry.is_file]


def copy(bucket, prefix, target_prefix):
    for name in keys(f"{bucket}/{prefix}"):
        s3.copy_file(f"{bucket}/{prefix}/{name}", f"{bucket}/{target_prefix}/{name}")


def download(bucket, prefix, folder):
    for name in keys(f"{bucket}/{prefix}"):
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        with s3.open_input_stream(f"{bucket}/{prefix}/{name}") as stream:
            file.write_bytes(stream.read())


def delete(bucket, prefix):
    s3.delete_dir(f"{bucket}/{prefix}")


def delete_bucket(bucket):
    s3.delete_dir(bucket)


def write_parquet(bucket, key, local_file):
    """Writes one table, whose ids count from 0, both to the bucket and to a local file."""
    ids = range(ROW_GROUPS * ROWS_PER_GROUP)
    noise = random.Random(1)
    table = pyarrow.table({"id": ids, "filling": [noise.randbytes(1000) for _ in ids]})
    parquet.write_table(table, f"{bucket}/{key}", filesystem=s3, row_group_size=ROWS_PER_GROUP)
    parquet.write_table(table, local_file, row_group_size=ROWS_PER_GROUP)


def read_ids(bucket, key, row_group):
    with s3.open_input_file(f"{bucket}/{key}") as remote:
        file = CountedFile(remote)
        table = parquet.ParquetFile(file).read_row_group(int(row_group), columns=["id"], use_threads=False)
    return {"ids": table["id"].to_pylist(), "fetched_bytes": file.fetched_bytes}


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
