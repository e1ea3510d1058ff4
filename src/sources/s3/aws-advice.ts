const WRONG_KEY = 'The access key is not known. Check the credentials.';
const WRONG_SECRET = 'The secret does not belong to the access key. Check the credentials.';
const EXPIRED = 'The session has expired. Renew the credentials.';
const WRONG_REGION = 'The bucket is in another region. Set region.';

export const S3_ADVICE = {
  NoSuchBucket: 'There is no such bucket. Check bucket.',
  InvalidAccessKeyId: WRONG_KEY,
  SignatureDoesNotMatch: WRONG_SECRET,
  ExpiredToken: EXPIRED,
  InvalidToken: EXPIRED,
  PermanentRedirect: WRONG_REGION,
  AuthorizationHeaderMalformed: WRONG_REGION,
  RequestTimeTooSkewed: "This machine's clock is wrong. Set it.",
  InvalidRequest: 'If the state is encrypted with a key of your own, set sse_customer_key.',
  InvalidObjectState: 'The object is archived. Restore it first.',
};

export const DYNAMODB_ADVICE = {
  AccessDeniedException: 'Access was denied. The credentials need dynamodb:GetItem on the lock table.',
  ResourceNotFoundException: 'There is no such table in this region. Check dynamodb_table.',
  UnrecognizedClientException: WRONG_KEY,
  InvalidSignatureException: WRONG_SECRET,
  ExpiredTokenException: EXPIRED,
};
