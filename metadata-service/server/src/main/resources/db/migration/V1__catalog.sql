-- Object keys and upload ids are bytea: they sort by their UTF-8 bytes and may hold U+0000.
-- A column named wrapped_* is sealed under the master key.

CREATE TABLE users (
  name               text COLLATE "C" PRIMARY KEY,
  administrator      boolean NOT NULL,
  can_create_volumes boolean NOT NULL,
  created_at         timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE access_keys (
  id             text COLLATE "C" PRIMARY KEY,
  user_name      text COLLATE "C" NOT NULL REFERENCES users,
  wrapped_secret bytea NOT NULL,
  created_at     timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_tokens (
  fingerprint bytea PRIMARY KEY,
  user_name   text COLLATE "C" NOT NULL REFERENCES users,
  created_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE deployment (
  only_row               boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id                     uuid NOT NULL,
  blob_prefix            bigint NOT NULL,
  master_key_fingerprint bytea NOT NULL,
  backend_adopted        boolean NOT NULL DEFAULT false,
  admin_access_key_id    text COLLATE "C" NOT NULL REFERENCES access_keys,
  wrapped_admin_token    bytea NOT NULL,
  created_at             timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE volumes (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name        text COLLATE "C" NOT NULL UNIQUE,
  owner       text COLLATE "C" NOT NULL REFERENCES users,
  scheme      text NOT NULL,
  block_bytes integer NOT NULL,
  key_version bytea NOT NULL,
  created_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE volume_keys (
  id          bytea PRIMARY KEY CHECK (octet_length(id) = 16),
  volume_id   bigint NOT NULL REFERENCES volumes ON DELETE CASCADE,
  wrapped_key bytea NOT NULL,
  fingerprint bytea NOT NULL,
  created_at  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON volume_keys (volume_id);

CREATE TABLE volume_traffic (
  volume_id     bigint PRIMARY KEY REFERENCES volumes ON DELETE CASCADE,
  reads         bigint NOT NULL,
  read_bytes    bigint NOT NULL,
  writes        bigint NOT NULL,
  written_bytes bigint NOT NULL
);

-- The objects, uploads and parts of a volume listed here are unreachable, and are being removed a
-- few thousand at a time. That is why those tables have no foreign key to volumes.
CREATE TABLE deleted_volumes (
  id bigint PRIMARY KEY
);

-- root is the trusted record. blobs holds the distinct 24-byte ids that it reaches, end to end.
CREATE TABLE objects (
  volume_id              bigint NOT NULL,
  size_bytes             bigint NOT NULL,
  integrity_bytes        bigint NOT NULL,
  assessed_bytes         bigint NOT NULL,
  random_bytes           bigint NOT NULL,
  modified_epoch_seconds bigint NOT NULL,
  key                    bytea NOT NULL,
  etag                   text NOT NULL,
  root                   bytea NOT NULL CHECK (octet_length(root) <= 200),
  attributes             bytea NOT NULL,
  blobs                  bytea NOT NULL,
  PRIMARY KEY (volume_id, key)
);

CREATE TABLE uploads (
  volume_id             bigint NOT NULL,
  serial                bigint GENERATED ALWAYS AS IDENTITY,
  created_epoch_seconds bigint NOT NULL,
  key                   bytea NOT NULL,
  id                    bytea NOT NULL,
  initiator             text NOT NULL,
  attributes            bytea NOT NULL,
  PRIMARY KEY (volume_id, key, id)
);

CREATE TABLE parts (
  volume_id              bigint NOT NULL,
  upload_serial          bigint NOT NULL,
  size_bytes             bigint NOT NULL,
  integrity_bytes        bigint NOT NULL,
  assessed_bytes         bigint NOT NULL,
  random_bytes           bigint NOT NULL,
  modified_epoch_seconds bigint NOT NULL,
  number                 integer NOT NULL,
  etag                   text NOT NULL,
  root                   bytea NOT NULL CHECK (octet_length(root) <= 200),
  checksum               bytea NOT NULL,
  blobs                  bytea NOT NULL,
  PRIMARY KEY (volume_id, upload_serial, number)
);

-- Open writers only: closing one deletes its row.
CREATE TABLE writers (
  id                bigint PRIMARY KEY,
  last_seen_at      timestamptz NOT NULL DEFAULT now(),
  batch_number      bigint NOT NULL DEFAULT 0,
  next_sequence     bigint NOT NULL DEFAULT 0,
  pending_sequences bigint[] NOT NULL DEFAULT '{}',
  outcomes          bytea NOT NULL DEFAULT ''
);

-- reference_count is the number of rows in objects and parts that name the blob.
CREATE TABLE blobs (
  writer          bigint NOT NULL,
  sequence        bigint NOT NULL,
  reference_count bigint NOT NULL,
  unreferenced_at timestamptz,
  id              bytea PRIMARY KEY CHECK (octet_length(id) = 24)
);
CREATE INDEX ON blobs (unreferenced_at) WHERE unreferenced_at IS NOT NULL;

-- A CHECK would also judge the negative change that an upsert proposes, not just its result.
CREATE FUNCTION refuse_negative_reference_count() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = format('blob %s lost more references than it had', NEW.id);
END
$$;
CREATE TRIGGER reference_count_not_negative AFTER INSERT OR UPDATE ON blobs
  FOR EACH ROW WHEN (NEW.reference_count < 0) EXECUTE FUNCTION refuse_negative_reference_count();

CREATE TABLE condemned_blobs (
  id           bytea PRIMARY KEY,
  claimable_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON condemned_blobs (claimable_at);

-- Events outlive their volume, so they keep its name.
CREATE TABLE events (
  id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  volume_id     bigint NOT NULL,
  volume_name   text COLLATE "C" NOT NULL,
  key           bytea NOT NULL,
  root          bytea NOT NULL,
  cause         text COLLATE "C" NOT NULL,
  offset_bytes  bigint NOT NULL,
  length_bytes  bigint NOT NULL,
  count         bigint NOT NULL DEFAULT 1,
  first_seen_at timestamptz NOT NULL DEFAULT now(),
  last_seen_at  timestamptz NOT NULL DEFAULT now(),
  UNIQUE (volume_id, key, root, cause)
);
CREATE INDEX ON events (last_seen_at, id);
CREATE INDEX ON events (volume_name, last_seen_at, id);
