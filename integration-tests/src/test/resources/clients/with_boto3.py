"""Calls the function that the first argument names, and prints its result as JSON."""

import json
import os
import sys
from pathlib import Path

import boto3
from botocore.config import Config

version = os.environ["SIGNATURE_VERSION"]
s3 = boto3.client(
    "s3",
    endpoint_url=os.environ["AWS_ENDPOINT_URL"],
    region_name=os.environ["AWS_REGION"],
    config=None if version == "default" else Config(signature_version=version),
)


def create_bucket(bucket):
    s3.create_bucket(Bucket=bucket)


def upload(folder, bucket, prefix):
    for file in Path(folder).rglob("*"):
        if file.is_file():
            s3.upload_file(file, bucket, f"{prefix}/{file.relative_to(folder)}")


def keys(bucket, start=""):
    paginator = s3.get_paginator("list_objects_v2")
    pages = paginator.paginate(Bucket=bucket, Prefix=start, PaginationConfig={"PageSize": 7})
    return [entry["Key"] for page in pages for entry in page.get("Contents", [])]


def copy(bucket, prefix, target_prefix):
    for key in keys(bucket, prefix + "/"):
        s3.copy({"Bucket": bucket, "Key": key}, bucket, target_prefix + key.removeprefix(prefix))


def download(bucket, prefix, folder):
    for key in keys(bucket, prefix + "/"):
        file = Path(folder, key.removeprefix(prefix + "/"))
        file.parent.mkdir(parents=True, exist_ok=True)
        s3.download_file(bucket, key, file)


def delete(bucket, prefix):
    objects = [{"Key": key} for key in keys(bucket, prefix + "/")]
    result = s3.delete_objects(Bucket=bucket, Delete={"Objects": objects})
    if "Errors" in result:
        sys.exit(str(result["Errors"]))


def delete_bucket(bucket):
    s3.delete_bucket(Bucket=bucket)


def upload_with_key(file, bucket, key, secret):
    s3.upload_file(file, bucket, key, ExtraArgs=customer_key(secret))


def download_with_key(bucket, key, file, secret):
    s3.download_file(bucket, key, file, ExtraArgs=customer_key(secret))


def customer_key(secret):
    return {"SSECustomerAlgorithm": "AES256", "SSECustomerKey": secret}


def presign(bucket, key):
    target = {"Bucket": bucket, "Key": key}
    as_attachment = {"ResponseContentDisposition": 'attachment; filename="a b.bin"'}
    return {
        "put": s3.generate_presigned_url("put_object", target),
        "get": s3.generate_presigned_url("get_object", target | as_attachment),
    }


def presign_form(bucket, key, largest_bytes):
    metadata = {"x-amz-meta-origin": "a form"}
    conditions = [dict(metadata), ["content-length-range", 1, int(largest_bytes)]]
    return s3.generate_presigned_post(bucket, key, Fields=metadata, Conditions=conditions)


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
