// Calls the function that the first argument names, and prints its result as JSON.
// CommonJS, since only require looks in NODE_PATH.
const fs = require('node:fs')
const path = require('node:path')
const { pipeline } = require('node:stream/promises')
const { GetObjectCommand, PutObjectCommand, S3, paginateListObjectsV2 } = require('@aws-sdk/client-s3')
const { Upload } = require('@aws-sdk/lib-storage')
const { getSignedUrl } = require('@aws-sdk/s3-request-presigner')

const LARGEST_SINGLE_PUT_BYTES = 20 << 20

const client = new S3({
  endpoint: process.env.AWS_ENDPOINT_URL,
  region: process.env.AWS_REGION,
  credentials: {
    accessKeyId: process.env.AWS_ACCESS_KEY_ID,
    secretAccessKey: process.env.AWS_SECRET_ACCESS_KEY,
  },
})

async function keys(Bucket, Prefix) {
  const found = []
  for await (const page of paginateListObjectsV2({ client, pageSize: 7 }, { Bucket, Prefix })) {
    found.push(...(page.Contents ?? []).map((entry) => entry.Key))
  }
  return found
}

const functions = {
  keys,

  async create_bucket(Bucket) {
    await client.createBucket({ Bucket })
  },

  async upload(folder, Bucket, prefix) {
    for (const name of fs.readdirSync(folder, { recursive: true })) {
      const file = path.join(folder, name)
      const status = fs.statSync(file)
      if (!status.isFile()) continue
      const params = { Bucket, Key: `${prefix}/${name}`, Body: fs.createReadStream(file) }
      await (status.size > LARGEST_SINGLE_PUT_BYTES ? new Upload({ client, params }).done() : client.putObject(params))
    }
  },

  async copy(Bucket, prefix, targetPrefix) {
    for (const key of await keys(Bucket, `${prefix}/`)) {
      const CopySource = `${Bucket}/${encodeURIComponent(key)}`
      await client.copyObject({ Bucket, Key: targetPrefix + key.slice(prefix.length), CopySource })
    }
  },

  async download(Bucket, prefix, folder) {
    for (const Key of await keys(Bucket, `${prefix}/`)) {
      const file = path.join(folder, Key.slice(prefix.length))
      fs.mkdirSync(path.dirname(file), { recursive: true })
      const { Body } = await client.getObject({ Bucket, Key })
      await pipeline(Body, fs.createWriteStream(file))
    }
  },

  async delete(Bucket, prefix) {
    const Objects = (await keys(Bucket, `${prefix}/`)).map((Key) => ({ Key }))
    const { Errors } = await client.deleteObjects({ Bucket, Delete: { Objects } })
    if (Errors?.length) throw new Error(JSON.stringify(Errors))
  },

  async delete_bucket(Bucket) {
    await client.deleteBucket({ Bucket })
  },

  async presign(Bucket, Key) {
    return {
      put: await getSignedUrl(client, new PutObjectCommand({ Bucket, Key, Metadata: { origin: 'a browser' } })),
      get: await getSignedUrl(client, new GetObjectCommand({ Bucket, Key })),
    }
  },
}

const [name, ...parameters] = process.argv.slice(2)
functions[name](...parameters).then((result) => console.log(JSON.stringify(result ?? null)))
