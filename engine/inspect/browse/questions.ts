export const browseQuestions = {};
