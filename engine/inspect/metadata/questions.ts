export const metadataQuestions = {};
