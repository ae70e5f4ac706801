// Each change to a job's record, as Lua. A script may be sent again after a lost connection, so each can be repeated.
// ARGV[1] is the prefix of the keys, and ARGV[2] the job's id.

const shared = `
  local prefix, id = ARGV[1], ARGV[2]
  local record = prefix .. id
  local open, counts, sizes = prefix .. 'open', prefix .. 'waiting-count', prefix .. 'waiting-bytes'
  local clock = redis.call('TIME')
  local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

  local function tally(key, tenant, amount)
    for _, field in ipairs({tenant, '*'}) do
      if redis.call('HINCRBY', key, field, amount) <= 0 then redis.call('HDEL', key, field) end
    end
  end

  local function leaveLine(key)
    local job = redis.call('HMGET', key, 'state', 'tenant', 'bytes')
    if job[1] ~= 'queued' then return end
    tally(counts, job[2], -1)
    tally(sizes, job[2], '-' .. job[3])
  end
`;

/** Answers with the tenant's number of waiting jobs, or with why the job is not added. */
export const create = `${shared}
  local tenant, fingerprint, bytes, request = ARGV[3], ARGV[4], ARGV[5], ARGV[6]
  local share, maxCount, maxBytes, keptMs, ticketPrefix = ARGV[7], ARGV[8], ARGV[9], ARGV[10], ARGV[11]

  -- A record whose caller got 503 has no ticket in the queue, and would hold its place for ever.
  local unchecked = prefix .. 'unchecked'
  for _, old in ipairs(redis.call('ZRANGEBYSCORE', unchecked, 0, now - keptMs, 'LIMIT', 0, 100)) do
    redis.call('ZREM', unchecked, old)
    if redis.call('HGET', prefix .. old, 'state') == 'queued' and redis.call('EXISTS', ticketPrefix .. old) == 0 then
      leaveLine(prefix .. old)
      redis.call('DEL', prefix .. old)
      redis.call('HDEL', open, old)
    end
  end

  local function held(key, field) return tonumber(redis.call('HGET', key, field) or 0) end
  -- The rule of shares.ts, which has to be applied in the same step as the change.
  local function room(key, capacity)
    return math.ceil((capacity - held(key, '*') + held(key, tenant)) * share) - held(key, tenant)
  end

  local known = redis.call('HMGET', record, 'state', 'fingerprint')
  if known[1] then
    if known[2] ~= fingerprint then return 'conflict' end
    if known[1] ~= 'queued' then return 'started' end
  else
    if room(counts, maxCount) < 1 or room(sizes, maxBytes) < tonumber(bytes) then return 'full' end
    redis.call('HSET', record, 'state', 'queued', 'tenant', tenant, 'fingerprint', fingerprint, 'bytes', bytes, 'sealed', request)
    redis.call('HSET', open, id, tenant)
    tally(counts, tenant, 1)
    tally(sizes, tenant, bytes)
  end
  redis.call('ZADD', unchecked, now, id)
  return held(counts, tenant)
`;

/** Lets one node start a job that has been started this many times before. Answers 1 if it may. */
export const begin = `${shared}
  local node, earlier = ARGV[3], tonumber(ARGV[4])
  local job = redis.call('HMGET', record, 'state', 'starts', 'node', 'cancel')
  local starts = tonumber(job[2] or 0)
  if job[1] == 'running' and starts == earlier + 1 and job[3] == node then return 1 end
  if (job[1] ~= 'queued' and job[1] ~= 'running') or starts ~= earlier or job[4] then return 0 end
  leaveLine(record)
  redis.call('ZREM', prefix .. 'unchecked', id)
  redis.call('HSET', record, 'state', 'running', 'node', node, 'starts', starts + 1)
  return 1
`;

/** Keeps a job's first outcome, though a result that comes late replaces "interrupted". */
export const finish = `${shared}
  local tenant, state, bytes, outcome = ARGV[3], ARGV[4], ARGV[5], ARGV[6]
  local maxCount, maxBytes, keptMs = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9]
  local kept = prefix .. 'kept'
  local before = redis.call('HMGET', record, 'state', 'bytes')
  if before[1] and before[1] ~= 'queued' and before[1] ~= 'running' and before[1] ~= 'interrupted' then return end
  if before[1] then redis.call('ZREM', kept, id .. ' ' .. tenant .. ' ' .. before[2]) end
  leaveLine(record)
  redis.call('HSET', record, 'state', state, 'tenant', tenant, 'bytes', bytes, 'sealed', outcome)
  redis.call('PEXPIRE', record, keptMs)
  redis.call('HDEL', open, id)
  redis.call('ZREM', prefix .. 'unchecked', id)
  redis.call('ZREMRANGEBYSCORE', kept, 0, now - keptMs)
  redis.call('ZADD', kept, now, id .. ' ' .. tenant .. ' ' .. bytes)

  -- Past a limit, the tenant that holds the most loses its oldest result. Its key still keeps that job from running again.
  local function dropOne(limit, weightOf)
    local total, held, oldest, largest = 0, {}, {}, nil
    for _, entry in ipairs(redis.call('ZRANGE', kept, 0, -1)) do
      local owner, size = string.match(entry, ' (%S+) (%d+)$')
      total = total + weightOf(size)
      held[owner] = (held[owner] or 0) + weightOf(size)
      oldest[owner] = oldest[owner] or entry
      if not largest or held[owner] > held[largest] then largest = owner end
    end
    if total <= limit then return false end
    redis.call('ZREM', kept, oldest[largest])
    local key = prefix .. string.match(oldest[largest], '^%S+')
    if redis.call('HSTRLEN', key, 'fingerprint') > 0 then redis.call('HDEL', key, 'sealed') else redis.call('DEL', key) end
    return true
  end
  while dropOne(maxCount, function() return 1 end) do end
  while dropOne(maxBytes, tonumber) do end
`;

/** Asks for a job to be cancelled, and answers with its state then. */
export const requestCancel = `${shared}
  local state = redis.call('HGET', record, 'state')
  if state == 'queued' or state == 'running' then redis.call('HSET', record, 'cancel', 1) end
  return state
`;

/** A record's small fields, cut to size, and the length of its large one. */
export const describe = `${shared}
  local fields = redis.call('HMGET', record, 'state', 'tenant', 'bytes', 'node', 'starts', 'cancel')
  for index = 1, 6 do fields[index] = string.sub(fields[index] or '', 1, 200) end
  fields[7] = redis.call('HSTRLEN', record, 'sealed')
  fields[8] = redis.call('HGET', counts, fields[2]) or 0
  return fields
`;

/** The unfinished jobs of the tenant in ARGV[3], or of all if that is empty. */
export const list = `${shared}
  local found, entries = {}, redis.call('HGETALL', open)
  for index = 1, #entries, 2 do
    if ARGV[3] == '' or entries[index + 1] == ARGV[3] then
      table.insert(found, {entries[index], entries[index + 1], redis.call('HGET', prefix .. entries[index], 'state')})
    end
  end
  return found
`;
